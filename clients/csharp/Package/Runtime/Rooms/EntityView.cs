#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using Sgs.Codecs;

namespace Sgs
{
    /// <summary>What a room's client needs of a view, whatever its class of entity.</summary>
    internal interface IEntityView
    {
        void Show(Visit visit, double time, double nowMillis);

        void ApplyLastInput(SentInputs inputs);

        void Clear();
    }

    /// <summary>The entities of one class that the player sees, in the order in which they came. Each poll sets their fields.</summary>
    [SuppressMessage("Naming", "CA1710", Justification = "The other clients give it this name.")]
    public sealed class EntityView<T> : IReadOnlyCollection<T>, IEntityView where T : RoomEntity
    {
        private readonly List<T> entities = new List<T>();
        private readonly Dictionary<int, Shown> shown = new Dictionary<int, Shown>();
        private readonly EntityKind<T> kind;
        private readonly CallQueue calls;
        private Binding<T>? binding;
        private Prediction<T>.Move? move;

        internal EntityView(EntityKind<T> kind, CallQueue calls)
        {
            this.kind = kind;
            this.calls = calls;
        }

        /// <summary>An entity has come into view.</summary>
        public event Action<T>? Added;

        /// <summary>An entity has been removed, or has gone out of view.</summary>
        public event Action<T>? Removed;

        public int Count => entities.Count;

        /// <summary>The first of these that the player owns, or null.</summary>
        public T? Mine
        {
            get
            {
                foreach (T entity in entities)
                {
                    if (IsMine(entity)) return entity;
                }
                return null;
            }
        }

        public bool IsMine(T entity) => shown.TryGetValue(entity.Id, out Shown each) && each.IsMine;

        public T? WithId(int id) => shown.TryGetValue(id, out Shown each) ? each.Entity : null;

        /// <summary>Shows those that the player owns as their inputs will leave them, without waiting for the server.</summary>
        /// <param name="move">
        /// Does to an entity's synced fields what the room's tick does for one input. It is called many times for each
        /// input, so it must have no other effect.
        /// </param>
        public void Predict<TInput>(Action<T, TInput> move) where TInput : struct, IRoomInput<TInput>
        {
            if (move == null) throw new ArgumentNullException(nameof(move));
            this.move = (entity, inputs, number) =>
            {
                try
                {
                    if (inputs.TryGet(number, out TInput input)) move(entity, input);
                }
                catch (Exception e)
                {
                    calls.Report(e); // The other entities and the room's events must not wait for a fix.
                }
            };
        }

        /// <summary>The enumerator is a struct, so foreach allocates nothing.</summary>
        public List<T>.Enumerator GetEnumerator() => entities.GetEnumerator();

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        void IEntityView.Show(Visit visit, double time, double nowMillis)
        {
            foreach (Timeline timeline in visit.Timelines)
            {
                if (timeline.Id < Welcome.FirstEntity || timeline.Kind.Name != kind.Name) continue;
                if (binding?.Wire != timeline.Kind) binding = new Binding<T>(kind, timeline.Kind);
                Prediction<T>.Move? predicted = timeline.Latest?.IsOwned == true ? move : null;
                EntityState? state = timeline.AdvanceTo(predicted == null ? time : double.PositiveInfinity);
                shown.TryGetValue(timeline.Id, out Shown? each);
                if (state == null)
                {
                    if (each != null) Remove(each.Entity);
                    continue;
                }
                each ??= Add(timeline.Id);
                each.IsMine = state.IsOwned;
                if (predicted == null)
                {
                    each.Prediction = null;
                    timeline.SetFields(each.Entity, binding, time);
                }
                else
                {
                    each.Prediction ??= new Prediction<T>(each.Entity, binding, nowMillis);
                    each.Prediction.Show(state, visit, predicted, nowMillis);
                }
            }
        }

        void IEntityView.ApplyLastInput(SentInputs inputs)
        {
            if (move == null) return;
            foreach (T entity in entities) shown[entity.Id].Prediction?.ApplyLast(inputs, move);
        }

        void IEntityView.Clear()
        {
            foreach (T entity in entities) calls.Add(() => Removed?.Invoke(entity));
            entities.Clear();
            shown.Clear();
        }

        private Shown Add(int id)
        {
            T entity = kind.Create();
            entity.Id = id;
            entities.Add(entity);
            calls.Add(() => Added?.Invoke(entity));
            return shown[id] = new Shown(entity);
        }

        private void Remove(T entity)
        {
            entities.Remove(entity);
            shown.Remove(entity.Id);
            calls.Add(() => Removed?.Invoke(entity));
        }

        private sealed class Shown
        {
            internal Shown(T entity) => Entity = entity;

            internal T Entity { get; }

            internal bool IsMine { get; set; }

            internal Prediction<T>? Prediction { get; set; }
        }
    }
}
