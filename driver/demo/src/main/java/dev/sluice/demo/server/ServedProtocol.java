package dev.sluice.demo.server;

/** One version of OData: how it reads a URL, and how it writes a reply. */
public interface ServedProtocol {
    LoopbackReply metadata();

    /**
     * Throws {@link RefusedRequest} for a URL that is not valid.
     *
     * @param path the part of the request's path after the service root
     */
    EntityQuery parse(String path, LoopbackRequest request);

    /** Writes a reply that names this service root, which ends in a slash. */
    LoopbackReply write(EntityQuery query, EntityPage page, LoopbackRequest request, String root);

    LoopbackReply error(RefusedRequest refusal);
}
