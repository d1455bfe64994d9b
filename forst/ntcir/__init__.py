"""NTCIR PoliInfo answer sheets, in and out."""
