"""`referee import`: from a download or a mailbox to bot folders and a tournament file."""
