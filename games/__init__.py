"""Rules and solvers, free of Telegram, SQL, clocks, global randomness and wording."""
