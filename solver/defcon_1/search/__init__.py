"""The search for a plan that takes given areas, whatever support the defenders engage."""
