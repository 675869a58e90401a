"""`referee join`: the guest's end of a game that another machine referees."""
