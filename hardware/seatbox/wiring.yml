metadata:
  title: A seat box

connectors:
  NANO:
    type: Arduino Nano (ATmega328P)
    pinlabels: [5V, GND, A4, A5, D2, D3, D8, D4, D5, D6, D7, D9]
    notes: Power and data come by USB.
  DISPLAY:
    type: 20x4 display with a PCF8574 backpack
    pinlabels: [VCC, GND, SDA, SCL]
  DIAL:
    type: Rotary encoder with a push switch
    pinlabels: [dial A, dial B, dial push, GND]
    notes: GND joins the middle pin and the switch's other leg.
  BUTTONS:
    type: Four push buttons, from left to right
    pinlabels: [back, up, down, choose, GND]
    notes: GND joins the other leg of each.
  LAMP:
    type: 5 mm LED
    pinlabels: [lamp, GND]
    notes: A 330 ohm resistor goes in line with the long leg.

cables:
  W1: {gauge: 26 AWG, length: 0.2, colors: [RD, BK, BU, YE]}
  W2: {gauge: 26 AWG, length: 0.2, colors: [GN, WH, VT, BK]}
  W3: {gauge: 26 AWG, length: 0.2, colors: [BN, OG, YE, GN, BK]}
  W4: {gauge: 26 AWG, length: 0.2, colors: [GY, BK]}

connections:
  - [NANO: [5V, GND, A4, A5], W1: [1-4], DISPLAY: [1-4]]
  - [NANO: [D2, D3, D8, GND], W2: [1-4], DIAL: [1-4]]
  - [NANO: [D4, D5, D6, D7, GND], W3: [1-5], BUTTONS: [1-5]]
  - [NANO: [D9, GND], W4: [1-2], LAMP: [1-2]]
