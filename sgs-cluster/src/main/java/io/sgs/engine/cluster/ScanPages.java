package io.sgs.engine.cluster;

import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import io.sgs.engine.commit.LayeredScan;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Version;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Answers one attempt's scans from pages, so that a walk from name to name asks the store once for
 * each page. Pages grow as a walk goes on. The attempt's worker owns this.
 *
 * <p>A page is the store's answer with this node's pinned writes laid over it. So it shows every
 * commit up to the attempt's start, even after those have been unpinned. Later commits stay pinned,
 * and the attempt finds them as it does after any scan. The page therefore holds for as long as the
 * start stands, and the attempt {@linkplain #dropIf drops} it if the start moves past a write in
 * its range, or a rollback touches that range.
 *
 * <p>Fetching a page is not reading it. The attempt notes only what each scan returns, so a change
 * in the rest of a page aborts nothing, here or in the store.
 */
final class ScanPages {
  private static final int FIRST_PAGE = 64;
  private static final int GROWTH = 4;
  private static final int LARGEST_PAGE = 1024;

  /** A few walks may take turns, such as one over the channels and one over each one's members. */
  private static final int PAGES_KEPT = 4;

  /** All the present versions in a range. */
  record Page(KeyRange range, NavigableMap<Key, Version> versions) {}

  private final Function<KeyRange, NavigableMap<Key, Version>> pinned;
  private final LayeredScan.Older store;

  /** The one that was used last comes first. */
  private final Deque<Page> pages = new ArrayDeque<>();

  /**
   * Starts with no pages.
   *
   * @param pinned gives the pinned writes around a range
   * @param store scans as {@link SharedStore#skim} does
   */
  ScanPages(Function<KeyRange, NavigableMap<Key, Version>> pinned, LayeredScan.Older store) {
    this.pinned = pinned;
    this.store = store;
  }

  /** Returns the first {@code limit} committed versions in the range. */
  List<Version> scan(KeyRange range, int limit) {
    var found = new ArrayList<Version>();
    KeyRange rest = range;
    while (found.size() < limit && rest.from().compareTo(rest.to()) < 0) {
      Page page = pageAt(rest, limit - found.size());
      Iterables.addAll(
          found, Iterables.limit(rest.of(page.versions).values(), limit - found.size()));
      rest = new KeyRange(page.range.to(), rest.to());
    }
    return found;
  }

  private Page pageAt(KeyRange rest, int wanted) {
    int size = FIRST_PAGE;
    for (Page page : pages) {
      if (page.range.contains(rest.from())) {
        pages.removeIf(same -> same.range.equals(page.range));
        pages.addFirst(page);
        return page;
      }
      if (page.range.to().equals(rest.from())) {
        size = Math.max(size, Math.min(LARGEST_PAGE, GROWTH * page.versions.size()));
      }
    }
    Page fetched = new Fetch(rest).page(Math.max(size, wanted));
    if (pages.size() == PAGES_KEPT) {
      pages.removeLast();
    }
    pages.addFirst(fetched);
    return fetched;
  }

  void dropIf(Predicate<KeyRange> outdated) {
    pages.removeIf(page -> outdated.test(page.range));
  }

  Iterable<Page> pages() {
    return pages;
  }

  /** The making of one page, which ends early if the store cuts an answer short. */
  private final class Fetch {
    private final KeyRange range;
    private Key end;

    Fetch(KeyRange range) {
      this.range = range;
      this.end = range.to();
    }

    Page page(int size) {
      List<Version> found = LayeredScan.scan(pinned.apply(range), this::askStore, range, size);
      if (found.size() == size) {
        endAfter(found);
      }
      var versions = new TreeMap<Key, Version>();
      found.forEach(version -> versions.put(version.key(), version));
      versions.tailMap(end, true).clear();
      return new Page(new KeyRange(range.from(), end), versions);
    }

    private List<Version> askStore(KeyRange part, int limit) {
      if (part.from().compareTo(end) >= 0) {
        return List.of();
      }
      List<Version> answer = store.scan(part, limit);
      if (SharedStore.fillsPage(answer)) {
        endAfter(answer);
      }
      return answer;
    }

    private void endAfter(List<Version> versions) {
      end = Comparators.min(end, versions.get(versions.size() - 1).key().successor());
    }
  }
}
