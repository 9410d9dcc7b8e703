"""Users' own heuristics: from files, on batches of boards, and graded against true distances."""
