"""What a teacher does before setting an assignment: draft, check and hand it out."""
