"""What a seat shows. A box has four short lines, so each screen gives its key facts first."""
