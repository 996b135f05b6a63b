# Any Debian-like image with Python 3.11 or later and its venv module will do.
ARG BASE=python:3.13-slim

FROM ${BASE} AS build
COPY . /source
RUN python3 -m venv /opt/puzzlebot && /opt/puzzlebot/bin/pip install --no-cache-dir '/source[postgres]'

FROM ${BASE}
RUN useradd --uid 10001 --home-dir /data --no-create-home puzzlebot \
    && install -d -o puzzlebot -g puzzlebot -m 700 /data
COPY --from=build /opt/puzzlebot /opt/puzzlebot

# The metrics' server is on for its /healthz, and only inside the container.
ENV PATH=/opt/puzzlebot/bin:$PATH \
    PUZZLEBOT_DATABASE=/data/puzzlebot.db \
    PUZZLEBOT_METRICS_LISTEN=127.0.0.1:9464
USER 10001
WORKDIR /data
VOLUME /data

# The start period leaves time for an upgrade of the database.
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["python", "-c", "\
import http.client, os, sys; \
server = http.client.HTTPConnection(os.environ['PUZZLEBOT_METRICS_LISTEN'], timeout=5); \
server.request('GET', '/healthz'); \
sys.exit(server.getresponse().status != 200)"]

ENTRYPOINT ["puzzlebot"]
CMD ["run"]
