metadata:
  title: The whole table

connectors:
  PI:
    type: Raspberry Pi 4 or 5
    pinlabels: [USB (camera), USB 2 (hub), header (panel), header (string)]
    notes: On its own supply.
  CAMERA:
    type: 1080p webcam
    pinlabels: [USB]
  HUB:
    type: USB hub, with up to eight seat boxes
    pinlabels: [upstream]
    notes: On its own supply, which must not feed the Pi. See seatbox/wiring.svg.
  PANEL:
    type: The ref's panel
    pinlabels: [ribbon]
    notes: See lights/panel.svg.
  STRING:
    type: The LED string
    pinlabels: [data]
    notes: On its own fused 5 V supply. See lights/string.svg.

cables:
  W1: &lead {type: "USB, up to 5 m", colors: [GY], show_wirecount: false, show_wirenumbers: false}
  W2: {<<: *lead, type: USB, colors: [BK]}
  W3: {<<: *lead, type: 14-way ribbon}
  W4: {<<: *lead, type: Through the level shifter, colors: [GN]}

connections:
  - [PI: [1], W1: [1], CAMERA: [1]]
  - [PI: [2], W2: [1], HUB: [1]]
  - [PI: [3], W3: [1], PANEL: [1]]
  - [PI: [4], W4: [1], STRING: [1]]
