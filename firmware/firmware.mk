FIRMWARE_SOURCES := $(wildcard firmware/core/*.c firmware/avr/*.c)
FIRMWARE_BUILD ?= firmware/build
FIRMWARE_FLAGS := -mmcu=atmega328p -DF_CPU=16000000UL -std=gnu11 -Os -Ifirmware/core \
	-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wundef -Wvla -Werror \
	-ffunction-sections -fdata-sections -Wl,--gc-sections

.PHONY: firmware
firmware: $(FIRMWARE_BUILD)/seatbox.hex

$(FIRMWARE_BUILD)/seatbox.elf: $(FIRMWARE_SOURCES) $(wildcard firmware/*/*.h) firmware/firmware.mk
	@command -v avr-gcc >/dev/null || { echo "avr-gcc is needed: sudo apt-get install gcc-avr avr-libc"; exit 1; }
	@mkdir -p $(@D)
	avr-gcc $(FIRMWARE_FLAGS) -o $@ $(FIRMWARE_SOURCES)
	@avr-size $@

$(FIRMWARE_BUILD)/seatbox.hex: $(FIRMWARE_BUILD)/seatbox.elf
	avr-objcopy --output-target ihex --only-section .text --only-section .data $< $@
