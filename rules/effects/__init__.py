"""What an action looked like and what it left behind, under any rule system. None of it decides a rule."""
