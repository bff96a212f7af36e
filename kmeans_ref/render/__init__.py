"""Everything that is shown to a person. Only here are matplotlib and tabulate used."""
