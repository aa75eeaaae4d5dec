"""The record of play as refs look into it: each character's ledger, and the cash box."""
