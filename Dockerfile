# One image for the server and the workers.
FROM node:20-bookworm-slim

RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates python3 python3-venv \
    && install -d -o node -g node /data /cache
WORKDIR /app
COPY . .
ENV FEATHERBENCH_CACHE=/cache FEATHERBENCH_DATA=/data PATH=/app/.venv/bin:$PATH

# The same set-up as `npm start`. What only built the dashboard is dropped again, and Renode is
# fetched now, so that a worker needs no network but the database's.
RUN npm run setup \
    && rm -rf /cache/* node_modules /var/lib/apt/lists/* \
    && python -c "from featherbench_runner.system import conda; conda.prefix('renode')" \
    && rm -rf /cache/conda \
    && chown -R node:node /cache

USER node
EXPOSE 8000
ENTRYPOINT ["featherbench"]
CMD ["serve", "--host", "0.0.0.0"]
