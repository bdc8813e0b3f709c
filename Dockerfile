# .ci/install-check runs these steps without Docker, and knows only the instructions that are used here.
FROM python:3.11-slim
WORKDIR /src
COPY requirements.txt ./
RUN pip install --quiet --no-cache-dir --requirement requirements.txt
COPY . ./
RUN pip install --quiet --no-cache-dir --no-deps .

# For SQLite's file. Any user may write here, since some hosts choose the user themselves.
RUN install -d -m 1777 /data
WORKDIR /data
VOLUME /data
USER 65534:65534
ENV PORT=8080
EXPOSE 8080
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["firstreply"]
CMD ["serve"]
