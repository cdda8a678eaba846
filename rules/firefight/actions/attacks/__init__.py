"""The actions that attack someone or something, with a file for each way of attacking."""
