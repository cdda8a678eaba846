"""Where fire goes: the ground that it covers, who is in its way, and where on a body it lands."""
