# From the root of the repository: docker build -f deploy/Dockerfile -t sapper .
FROM python:3.12-slim

COPY pyproject.toml README.md LICENSE /source/
COPY src /source/src
RUN pip install --no-cache-dir "/source[postgres]"
RUN useradd --system --create-home --home-dir /data sapper

USER sapper
# Compiled kernels, and the SQLite file unless SAPPER_DATABASE names another database.
VOLUME /data
ENV SAPPER_HOST=0.0.0.0 SAPPER_PORT=7277 SAPPER_NO_OPEN=1 SAPPER_LOG_FORMAT=json
EXPOSE 7277
HEALTHCHECK CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['SAPPER_PORT']), timeout=5); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
ENTRYPOINT ["sapper"]
CMD ["serve"]
