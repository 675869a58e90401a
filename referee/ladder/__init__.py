"""A ladder that runs all term: teams, their versions, ratings, and the games between them."""
