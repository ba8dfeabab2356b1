<?xml version="1.0" encoding="UTF-8"?>
<!-- No key is bound, and every click reaches the application. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <focus>
    <focusNew>yes</focusNew>
    <followMouse>no</followMouse>
  </focus>
  <placement>
    <policy>Smart</policy>
    <center>yes</center>
  </placement>
  <theme>
    <titleLayout>LIMC</titleLayout>
    <animateIconify>no</animateIconify>
  </theme>
  <desktops>
    <number>4</number>
    <popupTime>0</popupTime>
  </desktops>
  <resize>
    <popupShow>Never</popupShow>
  </resize>
  <keyboard/>
  <mouse>
    <screenEdgeWarpTime>0</screenEdgeWarpTime>
    <context name="Client Titlebar">
      <mousebind button="Left" action="Press"><action name="Focus"/><action name="Raise"/></mousebind>
      <mousebind button="Middle" action="Press"><action name="Focus"/><action name="Raise"/></mousebind>
      <mousebind button="Right" action="Press"><action name="Focus"/><action name="Raise"/></mousebind>
    </context>
    <context name="Titlebar">
      <mousebind button="Left" action="Drag"><action name="Move"/></mousebind>
    </context>
    <context name="Bottom BLCorner BRCorner">
      <mousebind button="Left" action="Drag"><action name="Resize"/></mousebind>
    </context>
    <context name="Iconify">
      <mousebind button="Left" action="Click"><action name="Iconify"/></mousebind>
    </context>
    <context name="Maximize">
      <mousebind button="Left" action="Click"><action name="ToggleMaximize"/></mousebind>
    </context>
    <context name="Close">
      <mousebind button="Left" action="Click"><action name="Close"/></mousebind>
    </context>
  </mouse>
  <applications>
    <!-- Overrides the prevention of focus stealing. -->
    <application type="normal"><focus>yes</focus></application>
    <application type="dialog"><focus>yes</focus></application>
  </applications>
</openbox_config>
