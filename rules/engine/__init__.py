"""How an action changes an encounter, and what a rule system must provide.

- apply, step, results, wearing_off: carrying out an action
- system, protocols, turns, orders: what a rule system provides, and in which terms
- systems, system_names: finding a rule system by its key
- handlers, combat_state: the kit from which it builds its actions
- supplies, progress: what a combatant uses up, and how long work reports
"""
