// A warning to go beside a QR code whose address means something only on the computer that serves it.
export const unreachable = (address) =>
  /\/\/(127\.|\[::1\])/.test(address) ? "No phone can reach that address: serve the table on a network first." : "";
