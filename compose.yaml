services:
  puzzlebot:
    build:
      context: .
      args:
        BASE: ${BASE:-python:3.13-slim}
    env_file: .env
    volumes:
      - data:/data
    restart: unless-stopped
    # Process 1 ignores a signal that it has no handler for, as the bot has none while it starts.
    init: true
    stop_grace_period: 30s

volumes:
  data:
