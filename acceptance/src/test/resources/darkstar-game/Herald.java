package guild;

public class Herald {
  private final HeraldService service;

  public Herald(HeraldService service) {
    this.service = service;
  }

  public String speaker() {
    return service.speaker();
  }
}
