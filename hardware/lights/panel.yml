metadata:
  title: The ref's panel

connectors:
  PI:
    type: Raspberry Pi header
    pins: [11, 13, 15, 16, 18, 29, 31, 33, 35, 36, 37, 38, 40, 39]
    pinlabels: [GPIO17, GPIO27, GPIO22, GPIO23, GPIO24, GPIO5, GPIO6, GPIO13, GPIO19, GPIO16, GPIO26, GPIO20, GPIO21, GND]
  PANEL:
    type: Stripboard
    pinlabels:
      [confirm, undo, shutdown, ready, buzzer, streak 1, streak 2, streak 3, streak 4, streak 5, streak 6, streak 7, health, GND]
    notes: |
      Each button joins its pin to GND.
      Each lamp: pin, 470 ohm, anode; cathode to GND.
      Buzzer: + to its pin, - to GND.

cables:
  RIBBON:
    wirecount: 14
    gauge: 26 AWG
    length: 0.5
    colors: [BN, RD, OG, YE, GN, BU, VT, GY, WH, BN, RD, OG, YE, BK]

connections:
  - - PI: [11, 13, 15, 16, 18, 29, 31, 33, 35, 36, 37, 38, 40, 39]
    - RIBBON: [1-14]
    - PANEL: [1-14]
