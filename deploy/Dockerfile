FROM python:3.11-slim
COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && useradd --create-home league \
    && install -d -o league -m 700 /data /data/backups
USER league
WORKDIR /data
ENV GARBAGE_PRODUCTION=true GARBAGE_DATA_DIR=/data PYTHONUNBUFFERED=1
CMD ["garbage-league", "web", "--host", "0.0.0.0", "--port", "8000"]
