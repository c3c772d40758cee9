"""One file for each resource module. support/contract.py says what it holds."""
