"""The rules, a file to a phase. Most are generators that yield each decision they wait for."""
