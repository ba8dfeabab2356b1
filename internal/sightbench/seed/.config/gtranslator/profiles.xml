<?xml version="1.0"?>
<profiles>
  <profile active="TRUE">
    <profile_name>Garden club</profile_name>
    <author_name>Ada Example</author_name>
    <author_email>ada@example.org</author_email>
    <language_name>German</language_name>
    <language_code>de</language_code>
    <charset>UTF-8</charset>
    <encoding>8bit</encoding>
    <group_email>team@example.org</group_email>
    <plural_forms>nplurals=2; plural=(n != 1);</plural_forms>
  </profile>
</profiles>
