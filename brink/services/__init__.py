"""Work on users' files and games that the command and the app share. It draws nothing."""
