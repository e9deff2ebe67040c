# The last stage is the plugin, for `velero plugin add`. `--target cli` is skew.
ARG BUILDER=docker.io/library/golang:1.26

FROM --platform=$BUILDPLATFORM $BUILDER AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY cmd cmd
COPY internal internal
ARG TARGETARCH
ARG VERSION=dev
RUN CGO_ENABLED=0 GOOS=linux GOARCH=$TARGETARCH \
    go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /out/ ./cmd/... \
    && mkdir -p /empty/tmp && chmod 1777 /empty/tmp

FROM scratch AS cli
COPY --from=build /empty/ /
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/skew /skew
COPY LICENSE /LICENSE
USER 65532:65532
ENTRYPOINT ["/skew"]

# Run with no arguments, as Velero's init container, the plugin copies itself to /target.
FROM scratch AS plugin
COPY --from=build /out/velero-skew /velero-skew
COPY LICENSE /LICENSE
USER 65532:65532
ENTRYPOINT ["/velero-skew"]
