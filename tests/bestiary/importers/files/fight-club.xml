<?xml version="1.0" encoding="UTF-8"?>
<compendium version="5">
  <monster>
    <name>Marsh Lurker</name><size>L</size><type>monstrosity</type>
    <ac>14 (slick hide)</ac><hp>45 (6d10+12)</hp><speed>20 ft., swim 40 ft.</speed>
    <str>17</str><dex>14</dex><con>15</con><int>5</int><wis>12</wis><cha>6</cha>
    <save>Strength +5</save><save>Constitution +4</save><skill>Perception +3, Stealth +6</skill>
    <resist>cold</resist><senses>darkvision 60 ft.</senses><passive>13</passive><cr>3</cr>
    <action>
      <name>Jaws</name>
      <text>Melee Weapon Attack: +5 to hit, reach 10 ft., one target. Hit: 12 (2d8 + 3) piercing damage plus 3 (1d6) cold damage.</text>
      <attack>Jaws|5|2d8+3+1d6</attack>
    </action>
    <action>
      <name>Silt Spray</name><recharge>D5</recharge>
      <text>Each creature in a 15-foot cone must make a DC 12 Dexterity saving throw, taking 10 (3d6) acid damage on a failed save, or half as much damage on a successful one.</text>
    </action>
    <legendary><name>Legendary Actions (2/Turn)</name><text>It acts between turns.</text></legendary>
    <legendary><name>Thrash (Costs 2 Actions)</name><text>The lurker makes one jaws attack.</text></legendary>
  </monster>
</compendium>
