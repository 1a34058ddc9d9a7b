# docker build -t tressette .
# docker run -d --name tressette --env-file .env -v tressette:/data --restart unless-stopped tressette
# docker exec tressette tressette doctor

FROM python:3.11-slim-bookworm AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/tressette UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# The dependencies have a layer of their own, which a change to the bot leaves cached.
COPY pyproject.toml uv.lock README.md LICENSE ./
RUN uv sync --locked --no-dev --no-install-project
COPY bot bot
COPY cogs cogs
COPY data data
RUN uv sync --locked --no-dev --no-editable

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --home-dir /data tressette && install -d -o tressette -g tressette -m 700 /data
COPY --from=build /opt/tressette /opt/tressette
ENV PATH=/opt/tressette/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    TRESSETTE_DATABASE=/data/tressette.db \
    XDG_CACHE_HOME=/data/cache
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["tressette"]
CMD ["run"]
