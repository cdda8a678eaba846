"""Several encounters that one party goes through, and what they share.

- model: the campaign as it is saved
- sharing: how the party's sheets and the house rules pass from one encounter to the next
- merging: how two sets of changes to one sheet are combined
"""
