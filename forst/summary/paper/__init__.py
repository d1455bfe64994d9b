"""The Forst system of NTCIR-15."""
