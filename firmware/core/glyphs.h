/* The shapes of character codes 0 to 7. */
#pragma once

#include <stdint.h>

#define GLYPH_COUNT 8
#define GLYPH_HEIGHT 8

extern const uint8_t glyphs[GLYPH_COUNT][GLYPH_HEIGHT];
