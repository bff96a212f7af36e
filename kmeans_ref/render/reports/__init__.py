"""The assignments' reports. The fixed text explains methods; every finding comes from the runs."""
