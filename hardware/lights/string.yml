metadata:
  title: The string of LEDs

templates:
  - &section
    type: Up to 65 LEDs
    pinlabels: [5V, GND, DIN, DOUT]
    notes: Fed at its middle, with 1000 uF across the feed
  - &feed
    gauge: 18 AWG
    length: 1.5
    colors: [RD, BK]
  - &data
    gauge: 22 AWG
    colors: [GN, BK]
    notes: Twisted together

connectors:
  SUPPLY:
    type: 5 V, 10 A, enclosed
    pinlabels: [5V, GND]
  FUSES:
    type: Blade fuse block
    notes: A 5 A fuse for each section
    pinlabels: [5V in, GND in, A 5 A, A GND, B 5 A, B GND, Logic 1 A, Logic GND]
  PI:
    type: Raspberry Pi header
    pins: [19, 20]
    pinlabels: [GPIO10, GND]
    notes: The Pi has its own supply
  SHIFTER:
    type: 74AHCT125
    pins: [2, 7, 14, 3]
    pinlabels: [1A, GND, VCC, 1Y]
    notes: |
      Pins 1, 5, 9 and 12 to GND; 4, 10 and 13 to VCC.
      10 kohm from 1A to GND; 100 nF from VCC to GND.
      330 ohm between 1Y and its wire.
  A: *section
  B:
    <<: *section
    notes: Each further section follows in the same way

cables:
  MAIN:
    gauge: 16 AWG
    length: 0.5
    colors: [RD, BK]
    notes: 10 A fuse in the red wire, at the supply
  LOGIC:
    gauge: 22 AWG
    length: 0.5
    colors: [RD, BK]
  SPI:
    gauge: 26 AWG
    length: 0.2
    colors: [GN, BK]
  FEED_A: *feed
  FEED_B: *feed
  DATA: *data
  A_TO_B: *data

connections:
  - [SUPPLY: [1, 2], MAIN: [1, 2], FUSES: [1, 2]]
  - [FUSES: [3, 4], FEED_A: [1, 2], A: [1, 2]]
  - [FUSES: [5, 6], FEED_B: [1, 2], B: [1, 2]]
  - [FUSES: [7, 8], LOGIC: [1, 2], SHIFTER: [14, 7]]
  - [PI: [19, 20], SPI: [1, 2], SHIFTER: [2, 7]]
  - [SHIFTER: [3, 7], DATA: [1, 2], A: [3, 2]]
  - [A: [4, 2], A_TO_B: [1, 2], B: [3, 2]]
