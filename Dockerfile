FROM python:3.12-slim AS build
COPY requirements.txt /source/
RUN python -m venv /opt/tessera && /opt/tessera/bin/pip install --no-cache-dir -r /source/requirements.txt
COPY . /source
RUN /opt/tessera/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.12-slim
RUN useradd --uid 1000 --create-home tessera \
    && install -d -o tessera -g tessera /data /models /backups
COPY --from=build /opt/tessera /opt/tessera
ENV PATH=/opt/tessera/bin:$PATH TESSERA_DATA=/data TESSERA_MODELS=/models PYTHONUNBUFFERED=1
USER tessera
VOLUME ["/data", "/models"]
EXPOSE 8000
ENTRYPOINT ["tessera"]
CMD ["serve", "--host", "0.0.0.0"]
