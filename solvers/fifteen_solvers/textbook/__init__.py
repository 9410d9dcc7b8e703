"""The classic algorithms. Read `bfs`, `astar` and `plain_ida`; `ida` drives a compiled kernel."""
