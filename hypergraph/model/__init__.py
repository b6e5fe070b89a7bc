"""Options, records and results: plain values that every layer may use."""
