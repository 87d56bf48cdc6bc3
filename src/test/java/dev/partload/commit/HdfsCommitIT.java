package dev.partload.commit;

import static dev.partload.commit.FaultTrials.fromTheCommitPoint;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partload.commit.Faults.Call;
import dev.partload.commit.folder.HeldLock;
import dev.partload.commit.folder.Staging;
import dev.partload.commit.folder.TableFolder;
import dev.partload.commit.folder.TableLock;
import dev.partload.commit.folder.Tokens;
import dev.partload.commit.store.CommitContext;
import dev.partload.commit.store.CommitSettings;
import dev.partload.io.Parallel;
import dev.partload.io.SystemFailureException;
import dev.partload.io.UnfinishedCommitException;
import dev.partload.target.WriteMode;
import dev.partload.testing.Cluster;
import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What only a real NameNode can show: its moves, permissions, ACLs and quotas. */
class HdfsCommitIT {
  private Configuration conf;
  private Path root;
  private CommitSite site;

  @BeforeEach
  void open() throws IOException {
    conf = CommitSite.quick(Cluster.shared().configuration());
    conf.set("fs.permissions.umask-mode", "077");

    root = new Path(Cluster.shared().uri() + "/commit/" + Tokens.next());
    site = new CommitSite(conf, root, "p string");
  }

  @Test
  void deathsTimeOutsAndPausesAtTheMovesFromTheCommitPointOn(
      @TempDir(factory = InMemory.class) java.nio.file.Path local) throws IOException {
    FaultTrials trials = new FaultTrials(conf, root, local, Scenario.REPLACE);
    List<Call> moves =
        fromTheCommitPoint(trials.calls()).stream()
            .filter(call -> call.method().equals("move"))
            .toList();

    assertThat(moves).hasSizeGreaterThan(10);
    spoil(
        moves,
        List.of(
            call -> trials.die(call, Faults.DIE_AFTER),
            call -> trials.fail(call, Faults.FAIL_AFTER),
            call -> trials.pause(call, WriteMode.APPEND)));
    System.out.println("Fault points: " + trials.points() + " on HDFS");
  }

  @ParameterizedTest
  @EnumSource(names = {"REWRITE", "UNDO_OVERWRITE"})
  void theSameForARewriteAndAnUndo(
      Revision revision, @TempDir(factory = InMemory.class) java.nio.file.Path local)
      throws IOException {
    RevisionTrials trials = new RevisionTrials(conf, root, local, revision);
    List<Call> moves =
        fromTheCommitPoint(trials.calls()).stream()
            .filter(call -> call.method().equals("move"))
            .filter(move -> move.isCommitPoint() || move.paths().toString().contains("/d="))
            .toList();

    assertThat(moves).hasSizeGreaterThan(6);
    spoil(
        moves,
        List.of(
            call -> trials.die(call, Faults.DIE_AFTER),
            call -> trials.fail(call, Faults.FAIL_AFTER),
            call -> trials.pause(call, WriteMode.APPEND)));
    System.out.println("Fault points: " + trials.points() + " on HDFS in " + revision);
  }

  @Test
  void aDroppedPartitionComesBackWithItsAcl() throws IOException {
    site.append(site.input("a", "p=1 a1", "p=2 a2", "p=2 a3"));
    List<AclEntry> closed =
        AclEntry.parseAclSpec("user::rwx,user:bob:r-x,group::---,other::---", true);
    site.fs.setAcl(site.path("p=1"), closed);
    site.fs.setAcl(site.path("p=2"), closed);
    String own = access(site.path("p=1"));
    site.commits().dropPartitions(values -> true);
    TableUndo undoing = site.commits().undoing();
    undoing.undo(undoing.history().get(0).receipt().loadId());
    site.assertSettledWith("p=1 a1", "p=2 a2", "p=2 a3");
    assertThat(List.of(access(site.path("p=1")), access(site.path("p=2")))).containsOnly(own);
  }

  @Test
  void anOverwrittenPartitionKeepsItsAclAndANewOneTakesTheTables() throws IOException {
    FileSystem fs = site.fs;
    site.append(site.input("a", "p=1 a1"));
    fs.setOwner(site.path(""), null, "analysts");
    fs.setAcl(
        site.path(""),
        AclEntry.parseAclSpec(
            "user::rwx,user:ann:r-x,group::r-x,other::---,default:user:ann:r-x", true));
    fs.setOwner(site.path("p=1"), null, "auditors");
    fs.setAcl(
        site.path("p=1"),
        AclEntry.parseAclSpec("user::rwx,user:bob:r-x,group::---,other::---", true));
    String own = access(site.path("p=1"));

    site.overwrite(site.input("b", "p=1 b1", "p=2 b2"));

    assertThat(access(site.path("p=1"))).isEqualTo(own);
    assertThat(access(site.path("p=2"))).isEqualTo(access(site.path("")));
    assertThat(access(fs.listStatus(site.path("p=1"))[0].getPath()))
        .contains("auditors rw-r-----", "user:bob")
        .doesNotContain("ann");
    assertThat(access(fs.listStatus(site.path("p=2"))[0].getPath()))
        .contains("analysts rw-r-----", "user:ann");
  }

  @Test
  void oneUserFinishesAnothersLoadAndIsStoppedEarlyByAClosedPartition() throws Exception {
    site.fs.mkdirs(site.path(""));
    for (Path path = site.path(""); !path.isRoot(); path = path.getParent()) {
      site.fs.setPermission(path, new FsPermission((short) 0777));
    }
    site.append(site.input("a", "p=1 a1", "p=2 a2"));
    site.fs.setPermission(site.path("p=2"), new FsPermission((short) 0755));
    conf.set(CommitSettings.LOCK_TIMEOUT, "0s");

    as(
        "ann",
        own ->
            assertThatThrownBy(
                    () ->
                        new Faults(own, Call::isCommitPoint, Faults.DIE_AFTER)
                            .commit(
                                new TrialLoad(
                                    own, WriteMode.OVERWRITE, own.input("../ann/b", "p=1 b1"))))
                .isInstanceOf(Faults.Death.class));
    as(
        "bob",
        own ->
            assertThatThrownBy(() -> own.append(own.input("../bob/c", "p=2 c1")))
                .isInstanceOf(SystemFailureException.class)
                .hasMessageContaining("may not write"));

    site.assertSettledWith("p=1 b1", "p=2 a2");
  }

  @Test
  void aJobsFolderIsOpenOnlyToThoseWhomTheAclLetsWrite() throws Exception {
    site.append(site.input("a", "p=1 a1"));
    for (Path path = site.path(""); !path.isRoot(); path = path.getParent()) {
      site.fs.setPermission(path, new FsPermission((short) 0755));
    }
    site.fs.modifyAclEntries(
        site.path(""),
        AclEntry.parseAclSpec("user:ann:r-x,user:bob:rwx,default:user:ann:r-x", true));

    try (Staging staging = site.commits().stage()) {
      Path work = staging.workFolder();
      as("bob", own -> own.fs.access(work, FsAction.ALL));
      for (String reader : List.of("ann", "anyone")) {
        as(
            reader,
            own -> {
              own.fs.access(work.getParent(), FsAction.READ_EXECUTE);
              assertThatThrownBy(() -> own.fs.access(work, FsAction.EXECUTE))
                  .isInstanceOf(AccessControlException.class);
            });
      }
    }
  }

  @Test
  void aLoadThatAQuotaStopsCanBeAbandoned() throws IOException {
    site.append(site.input("a", "p=1 a1", "p=2 a2"));
    ((DistributedFileSystem) site.fs).setQuota(site.path("p=2"), 2, HdfsConstants.QUOTA_DONT_SET);
    assertThatThrownBy(() -> site.append(site.input("b", "p=0 b0", "p=1 b1", "p=2 b2")))
        .isInstanceOf(UnfinishedCommitException.class)
        .hasMessageContaining("quota");

    assertThat(site.commits().abandon().settled().partial()).isTrue();
    site.assertSettledWith("p=0 b0", "p=1 a1", "p=1 b1", "p=2 a2");
  }

  @Test
  void aHolderKeepsTheLockWhileItsHeartBeats() throws IOException {
    site.append(site.input("a", "p=1 a1"));
    conf.set(CommitSettings.LOCK_TIMEOUT, "2s");
    conf.set(CommitSettings.LOCK_WAIT, "3s");
    CommitContext backend = site.backend();
    TableFolder folder = TableFolder.of(backend.store(), site.table());
    try (HeldLock held = new TableLock(backend).take(folder)) {
      assertThatThrownBy(() -> new TableLock(backend).take(folder))
          .hasMessageContaining("still held");
      held.confirm();
    }
  }

  @Test
  void statementsMoveAndDropTheTable() throws IOException {
    site.append(site.input("a", "p=a%3Ab a1", "p=西安 a2"));
    site.commits()
        .loadFiles(
            List.of(site.input("x", "x1")),
            List.of("a:b"),
            CommitSite.TEXT,
            WriteMode.APPEND,
            FileTransfer.MOVE);
    site.commits().truncatePartitions(List.of("西安")::equals);
    site.assertSettledWith("p=a%3Ab a1", "p=a%3Ab x1");
    TableLifecycle.of(conf, site.catalog, site.table(), site.notes::add).drop();
    assertThat(site.names(site.path("").getParent())).containsExactly(".catalog");
    assertThat(site.notes).isEmpty();
  }

  /**
   * A trial takes seconds here, and a local disk has had them all. So the commit point gets every
   * fault, and later moves get one each in turn, unless the variable ALL_HDFS_FAULTS is set.
   */
  private static void spoil(List<Call> moves, List<Parallel.Action<Call>> faults)
      throws IOException {
    boolean all = System.getenv("ALL_HDFS_FAULTS") != null;
    for (int i = 0; i < moves.size(); i++) {
      Call move = moves.get(i);
      for (Parallel.Action<Call> fault :
          all || move.isCommitPoint() ? faults : List.of(faults.get(i % faults.size()))) {
        fault.apply(move);
      }
    }
  }

  private void as(String user, Parallel.Action<CommitSite> work)
      throws IOException, InterruptedException {
    UserGroupInformation.createRemoteUser(user)
        .doAs(
            (PrivilegedExceptionAction<Void>)
                () -> {
                  work.apply(new CommitSite(conf, root, "p string", site.catalog));
                  return null;
                });
  }

  private String access(Path path) throws IOException {
    FileStatus status = site.fs.getFileStatus(path);
    return status.getGroup()
        + " "
        + status.getPermission()
        + " "
        + site.fs.getAclStatus(path).getEntries();
  }
}
