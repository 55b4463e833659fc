<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="5" columns="5">
 <image source="tiles.png" width="80" height="16"/>
 <tile id="2" type="oneway"/>
 <tile id="3" type="spikes">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
</tileset>
