"""The places worth standing, and the ways to them.

- spots: which places on a floor are worth standing on
- positions: those places, with the ways between them and what shows on each
- changes: which of those answers are out of date once something has been broken or moved
- routes: the ways that one combatant can go in this go
- squares: ending a suggested move where a miniature stands
"""
