"""Everything that goes on paper, as PDF. Importing fpdf is slow, so the service imports these modules late."""
