FROM python:3.15-slim AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/wayplan UV_PYTHON_DOWNLOADS=never UV_NO_CACHE=1
WORKDIR /src
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY README.md LICENSE ./
COPY app app
COPY graphs graphs
COPY migrations migrations
COPY examples examples
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.15-slim
RUN useradd --uid 10001 --create-home wayplan && install -d -o wayplan /data /config
COPY --from=build /opt/wayplan /opt/wayplan
ENV PATH=/opt/wayplan/bin:$PATH WAYPLAN_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /config
EXPOSE 8000
ENTRYPOINT ["wayplan"]
CMD ["serve", "--host", "0.0.0.0"]
