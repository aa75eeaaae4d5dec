// The seat box's case, in millimetres. Both parts print as they lie, without supports.
// The bought parts' sizes are typical ones: measure yours before printing eight.

// "face" is a flat template for drilling a bought box. "clashes" is empty if everything fits.
part = "assembled"; // [assembled, shell, base, face, clashes]

/* [Case] */
width = 146;
depth = 112;
height = 38;
wall = 2.4;
corner = 6;
play = 0.3;
engraving = 0.6;

/* [Display] */
display_board = [98, 60];
display_holes = [93, 55];
display_bezel = [97, 40];
bezel_height = 9.5;
backpack_height = 12;

/* [Controls] */
button_hole = 16;
button_nut = 22;
button_length = 26;
dial_hole = 7;
lamp_hole = 8;

/* [Nano] */
nano = [18, 43.5];
usb_plug = [13, 9];

/* [Hidden] */
$fn = 24;
legends = ["Back", "▲", "▼", "Choose"];
display_at = [61, 72];
dial_at = [127, 62];
lamp_at = [127, 88];
nano_at = [61, depth - wall - play - nano.y / 2];
function button_at(index) = [25 + 32 * index, 17];

face_underside = height - wall;
// The bezel ends flush with the face.
board_top = height - bezel_height;
board = 1.6;
post = 8;
nano_lift = 2;
usb_height = wall + nano_lift + board + 2;
m3_pilot = 2.6;
m3_clearance = 3.4;
m2_5_pilot = 2.1;
overlap = 0.01;

module outline(inset = 0) {
    offset(corner - inset) translate([corner, corner]) square([width, depth] - 2 * [corner, corner]);
}

module at_corners(centre, spacing) {
    for (x = [-0.5, 0.5], y = [-0.5, 0.5]) translate(centre + [x * spacing.x, y * spacing.y]) children();
}

module at_posts() {
    at_corners([width, depth] / 2, [width, depth] - (2 * wall + post - 2) * [1, 1]) children();
}

module between(bottom, top) {
    translate([0, 0, bottom]) linear_extrude(top - bottom) children();
}

module ring(outer, inner) {
    difference() {
        circle(d = outer);
        circle(d = inner);
    }
}

module legend(words) {
    // Arrows are drawn, since not every font has them.
    if (words == "▲" || words == "▼")
        translate([0, 2]) rotate(words == "▲" ? 90 : -90) circle(r = 3, $fn = 3);
    else
        text(words, size = 4.5, font = "sans:style=Bold", halign = "center", $fn = 6);
}

module face(engraved = true) {
    difference() {
        outline();
        translate(display_at) square(display_bezel + 2 * [play, play], center = true);
        translate(dial_at) circle(d = dial_hole + 2 * play);
        translate(lamp_at) circle(d = lamp_hole + play);
        for (index = [0:3]) translate(button_at(index)) circle(d = button_hole + 2 * play);
        if (engraved) {
            for (index = [0:3]) translate(button_at(index) + [0, 13]) legend(legends[index]);
            translate(dial_at - [0, 19]) legend("Push");
        }
    }
}

module shell(engraved = true) {
    between(height - engraving, height) face(engraved);
    between(face_underside, height - engraving + overlap) face(engraved = false);
    difference() {
        between(wall, face_underside + overlap) difference() {
            union() {
                difference() {
                    outline();
                    outline(wall);
                }
                at_posts() circle(d = post);
            }
            at_posts() circle(d = m3_pilot);
        }
        between(0, usb_height + usb_plug.y / 2) translate([nano_at.x, depth]) square([usb_plug.x, 3 * wall], center = true);
    }
    between(board_top, face_underside + overlap) at_corners(display_at, display_holes) ring(5.5, m2_5_pilot);
}

// The Nano lies in a cradle, under a cable tie that passes through the base.
module base() {
    cradle = nano + 2 * [play, play];
    between(0, wall) difference() {
        outline();
        at_posts() circle(d = m3_clearance);
        for (side = [-1, 1]) translate(nano_at + [side * (cradle.x / 2 + wall + 1.5), 0]) square([2, 4.5], center = true);
    }
    between(wall - overlap, wall + nano_lift) translate(nano_at) square([8, nano.y], center = true);
    between(wall - overlap, wall + nano_lift + board + 1) translate(nano_at) difference() {
        translate([0, -wall / 2 - play]) square(cradle + [2 * wall, wall - 2 * play], center = true);
        square(cradle, center = true);
    }
}

// Each part is shaved by a hair where it rests on the case, so that touching is not a clash.
module bought_part(index) {
    hair = 0.05;
    if (index == 0) translate(display_at) {
        between(board_top - board - backpack_height, board_top - hair) square(display_board, center = true);
        between(board_top - board, height) square(display_bezel, center = true);
    }
    if (index == 1) for (button = [0:3]) translate(button_at(button)) {
        between(height - button_length, height + 2) circle(d = button_hole);
        between(face_underside - 4, face_underside - hair) circle(d = button_nut);
    }
    if (index == 2) translate(dial_at) {
        between(face_underside - 12, face_underside - hair) square(15, center = true);
        between(face_underside - 1, height + 14) circle(d = dial_hole);
    }
    if (index == 3) translate(lamp_at) between(height - 14, height + 3) circle(d = lamp_hole);
    if (index == 4) translate(nano_at) {
        between(wall + nano_lift + hair, wall + nano_lift + board + 8) square(nano, center = true);
        between(usb_height - 3.5, usb_height + 3.5) translate([-5.5, nano.y / 2 + hair]) square([11, 20]);
    }
}

module clashes() {
    intersection() {
        union() {
            shell(engraved = false);
            base();
        }
        union() for (index = [0:4]) bought_part(index);
    }
    for (index = [1:4]) intersection() {
        bought_part(0);
        bought_part(index);
    }
}

if (part == "shell") translate([0, depth, height]) rotate([180, 0, 0]) shell();
if (part == "base") base();
if (part == "face") face();
if (part == "clashes") clashes();
if (part == "assembled") {
    shell();
    base();
    color("steelblue") for (index = [0:4]) bought_part(index);
}
