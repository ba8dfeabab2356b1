<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de_DE" sourcelanguage="en_US">
<context>
    <name>Garden</name>
    <message><source>Order tulip bulbs</source><translation>Tulpenzwiebeln bestellen</translation></message>
    <message><source>Water the roses</source><translation>Die Rosen gießen</translation></message>
    <message><source>Lock the shed</source><translation type="unfinished"></translation></message>
</context>
</TS>
