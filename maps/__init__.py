"""What a map is, and the facts that its geometry reports. No Qt and no game rules."""
