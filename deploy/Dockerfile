# The site and its relay. Build it from the repository's root: docker build -f deploy/Dockerfile .

FROM python:3.14-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends nodejs npm
COPY . /source
RUN pip wheel --quiet --wheel-dir /wheels "/source[push]"

FROM python:3.14-slim
RUN --mount=from=build,source=/wheels,target=/wheels pip install --quiet --no-index /wheels/*.whl
RUN useradd --system sheshbesh && install -d -o sheshbesh -m 700 /data
USER sheshbesh
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["sheshbesh", "--host", "0.0.0.0", "--db", "/data/relay.db", "--daily-backups", "/data/backups"]
