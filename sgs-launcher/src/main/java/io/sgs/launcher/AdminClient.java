package io.sgs.launcher;

import io.sgs.engine.admin.AdminFiles;
import io.sgs.engine.config.Config;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** Asks the server that is running on a world to do something, through its admin port. */
final class AdminClient {
  private AdminClient() {}

  /**
   * Returns the server's answer.
   *
   * @param ifRefused what an error says before the server's reason
   * @param ifSilent what an error says about finding the outcome, if no answer comes
   */
  static String post(Config config, String action, String ifRefused, String ifSilent)
      throws IOException, InterruptedException {
    URI admin = AdminFiles.url(config);
    var request =
        HttpRequest.newBuilder(admin.resolve("api/" + action))
            .header("Authorization", "Bearer " + AdminFiles.token(config))
            .POST(HttpRequest.BodyPublishers.noBody());
    var client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(Duration.ofSeconds(10));
    HttpResponse<String> response;
    try {
      response = client.build().send(request.build(), HttpResponse.BodyHandlers.ofString());
    } catch (IOException failure) {
      throw new IOException(
          "The server at %s did not answer (%s). %s".formatted(admin, failure, ifSilent), failure);
    }
    if (response.statusCode() != 200) {
      throw new IOException(ifRefused + response.body().strip());
    }
    return response.body().strip();
  }
}
