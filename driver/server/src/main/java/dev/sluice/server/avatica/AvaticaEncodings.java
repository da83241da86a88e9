package dev.sluice.server.avatica;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.io.IOException;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.metrics.noop.NoopMetricsSystem;
import org.apache.calcite.avatica.proto.Common.WireMessage;
import org.apache.calcite.avatica.proto.Requests.ExecuteRequest;
import org.apache.calcite.avatica.remote.Handler.HandlerResponse;
import org.apache.calcite.avatica.remote.JsonHandler;
import org.apache.calcite.avatica.remote.JsonService;
import org.apache.calcite.avatica.remote.ProtobufHandler;
import org.apache.calcite.avatica.remote.ProtobufTranslationImpl;
import org.apache.calcite.avatica.remote.Service;

/**
 * Avatica's two encodings, JSON and protobuf. Each request is answered in its own.
 *
 * <p>A client sends a statement's signature back when it executes it, and Avatica would load any class named there.
 * Neither encoding is allowed to.
 */
final class AvaticaEncodings {
    /** A protobuf message names its class. In sluice.jar the classes are relocated, and this is their extra prefix. */
    private static final String RELOCATION = WireMessage.class.getName().replaceFirst("org\\.apache\\..*", "");

    @JsonIgnoreProperties("clazz")
    private interface WithoutClass {}

    static {
        JsonService.MAPPER.addMixIn(Meta.CursorFactory.class, WithoutClass.class);
    }

    private final JsonHandler json;
    private final ProtobufHandler protobuf;

    AvaticaEncodings(Service service) {
        json = new JsonHandler(service, NoopMetricsSystem.getInstance());
        protobuf = new ProtobufHandler(service, new ProtobufTranslationImpl(), NoopMetricsSystem.getInstance());
    }

    /** Avatica's clients label both encodings alike. */
    static boolean isJson(byte[] request) {
        return request.length > 0 && request[0] == '{';
    }

    HandlerResponse<byte[]> answer(byte[] request) throws IOException {
        if (isJson(request)) {
            HandlerResponse<String> response = json.apply(new String(request, UTF_8));
            return new HandlerResponse<>(response.getResponse().getBytes(UTF_8), response.getStatusCode());
        }
        HandlerResponse<byte[]> response;
        try {
            response = protobuf.apply(inward(request));
        } catch (IOException malformed) {
            response = protobuf.badRequestErrorResponse(malformed);
        }
        return new HandlerResponse<>(outward(response.getResponse()), response.getStatusCode());
    }

    private static byte[] inward(byte[] request) throws IOException {
        WireMessage.Builder message = WireMessage.parseFrom(request).toBuilder();
        message.setName(RELOCATION + message.getName());
        if (message.getName().equals(ExecuteRequest.class.getName())) {
            ExecuteRequest.Builder execute = ExecuteRequest.parseFrom(message.getWrappedMessage()).toBuilder();
            execute.getStatementHandleBuilder().clearSignature();
            message.setWrappedMessage(execute.build().toByteString());
        }
        return message.build().toByteArray();
    }

    private static byte[] outward(byte[] response) throws IOException {
        WireMessage.Builder message = WireMessage.parseFrom(response).toBuilder();
        return message.setName(message.getName().substring(RELOCATION.length()))
                .build()
                .toByteArray();
    }
}
