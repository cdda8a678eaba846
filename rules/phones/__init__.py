"""Players' phones: what a phone may see and ask. It needs no window and no network.

- messages, replies: all that a phone may say, and all that it may be sent
- host, phone, joining: answering phones, and who plays whom
- wishes, shared_actions, requests: from what a player asks for to an action in the queue
- standpoint, screens, drawing, questions: what each phone shows
"""
