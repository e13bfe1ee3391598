"""Stories, chats and tables of moves. What is read here is only ever a proposal."""
