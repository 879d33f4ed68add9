"""Starting, moving, resuming and counting games: the one layer under every front end."""
