#nullable enable

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static System.Runtime.InteropServices.CallingConvention;

namespace Isohull
{
    // The callbacks themselves. IL2CPP needs each to be static, and its delegate not to be generic.
    internal sealed unsafe partial class BackendBridge
    {
        [UnmanagedFunctionPointer(Cdecl)]
        private delegate ulong StaticMaker(IntPtr user, PixelPoint* position);
        [UnmanagedFunctionPointer(Cdecl)]
        private delegate ulong DynamicMaker(IntPtr user, NativeBodyDefinition* definition);
        [UnmanagedFunctionPointer(Cdecl)]
        private delegate ulong ShapeMaker(IntPtr user, ulong body, NativeShapeDefinition* shape);
        [UnmanagedFunctionPointer(Cdecl)]
        private delegate void ShapeRemover(IntPtr user, ulong body, ulong shape);
        [UnmanagedFunctionPointer(Cdecl)]
        private delegate void BodyAction(IntPtr user, ulong body);
        [UnmanagedFunctionPointer(Cdecl)]
        private delegate void StateReader(IntPtr user, ulong body, NativeBodyState* state);
        [UnmanagedFunctionPointer(Cdecl)]
        private delegate double AngleReader(IntPtr user, ulong body);
        [UnmanagedFunctionPointer(Cdecl)]
        private delegate void BoxReader(IntPtr user, ulong body, PixelPoint* low, PixelPoint* high);
        [UnmanagedFunctionPointer(Cdecl)]
        private delegate void PartReader(IntPtr user, ulong body, NativePartList* list);
        [UnmanagedFunctionPointer(Cdecl)]
        private delegate ulong GenerationReader(IntPtr user, ulong body);
        [UnmanagedFunctionPointer(Cdecl)]
        private delegate void Mover(IntPtr user, ulong body, PixelPoint* point, double turn);
        [UnmanagedFunctionPointer(Cdecl)]
        private delegate void MassSetter(IntPtr user, ulong body, NativeMass* mass);
        [UnmanagedFunctionPointer(Cdecl)]
        private delegate void Enabler(IntPtr user, ulong body, int isEnabled);
        [UnmanagedFunctionPointer(Cdecl)]
        private delegate void BoxQuery(IntPtr user, PixelPoint* low, PixelPoint* high, NativeBodyList* list);
        [UnmanagedFunctionPointer(Cdecl)]
        private delegate void WorldQuery(IntPtr user, NativeBodyList* list);
        [UnmanagedFunctionPointer(Cdecl)]
        private delegate void BodyQuery(IntPtr user, ulong body, NativeBodyList* list);
        [UnmanagedFunctionPointer(Cdecl)]
        private delegate void Labeller(IntPtr user, ulong body, ulong edge, IntPtr label);
        [UnmanagedFunctionPointer(Cdecl)]
        private delegate void Shifter(IntPtr user, PixelPoint* origin, NativeBodyList* known);

        private static readonly List<Delegate> KeptAlive = new List<Delegate>();

        private static readonly NativeBackend Entries = new NativeBackend
        {
            CreateStatic = Entry<StaticMaker>(OnCreateStatic),
            CreateDynamic = Entry<DynamicMaker>(OnCreateDynamic),
            AddShape = Entry<ShapeMaker>(OnAddShape),
            RemoveShape = Entry<ShapeRemover>(OnRemoveShape),
            Destroy = Entry<BodyAction>(OnDestroy),
            StateOf = Entry<StateReader>(OnStateOf),
            RotationOf = Entry<AngleReader>(OnRotationOf),
            BoxOf = Entry<BoxReader>(OnBoxOf),
            PartsOf = Entry<PartReader>(OnPartsOf),
            GenerationOf = Entry<GenerationReader>(OnGenerationOf),
            SetPlace = Entry<Mover>(OnSetPlace),
            SetMotion = Entry<Mover>(OnSetMotion),
            SetMass = Entry<MassSetter>(OnSetMass),
            Wake = Entry<BodyAction>(OnWake),
            Sleep = Entry<BodyAction>(OnSleep),
            SetEnabled = Entry<Enabler>(OnSetEnabled),
            BodiesIn = Entry<BoxQuery>(OnBodiesIn),
            MovingBodies = Entry<WorldQuery>(OnMovingBodies),
            BodiesRelyingOn = Entry<BodyQuery>(OnBodiesRelyingOn),
            SetUserData = Entry<Labeller>(OnSetUserData),
            ShiftOrigin = Entry<Shifter>(OnShiftOrigin),
        };

        private static void* Entry<T>(T callback) where T : Delegate
        {
            KeptAlive.Add(callback);
            return (void*)Marshal.GetFunctionPointerForDelegate(callback);
        }

        [MonoPInvokeCallback(typeof(StaticMaker))]
        private static ulong OnCreateStatic(IntPtr user, PixelPoint* position)
        {
            try { return Of(user).backend.CreateStatic(ToPhysics(*position)); }
            catch (Exception exception) { return Of(user).Refuse(exception); }
        }

        [MonoPInvokeCallback(typeof(DynamicMaker))]
        private static ulong OnCreateDynamic(IntPtr user, NativeBodyDefinition* definition)
        {
            try { return Of(user).CreateDynamic(*definition); }
            catch (Exception exception) { return Of(user).Refuse(exception); }
        }

        [MonoPInvokeCallback(typeof(ShapeMaker))]
        private static ulong OnAddShape(IntPtr user, ulong body, NativeShapeDefinition* shape)
        {
            try { return Of(user).AddShape(body, *shape); }
            catch (Exception exception) { return Of(user).Refuse(exception); }
        }

        [MonoPInvokeCallback(typeof(ShapeRemover))]
        private static void OnRemoveShape(IntPtr user, ulong body, ulong shape)
        {
            try { Of(user).backend.RemoveShape(body, shape); }
            catch (Exception exception) { Of(user).Keep(exception); }
        }

        [MonoPInvokeCallback(typeof(BodyAction))]
        private static void OnDestroy(IntPtr user, ulong body)
        {
            try { Of(user).backend.Destroy(body); }
            catch (Exception exception) { Of(user).Keep(exception); }
        }

        [MonoPInvokeCallback(typeof(StateReader))]
        private static void OnStateOf(IntPtr user, ulong body, NativeBodyState* state)
        {
            try { *state = Of(user).StateOf(body); }
            catch (Exception exception) { Of(user).Keep(exception); }
            if (Of(user).StopsCall()) state->Kind = NoKindOfBody;
        }

        [MonoPInvokeCallback(typeof(AngleReader))]
        private static double OnRotationOf(IntPtr user, ulong body)
        {
            try { return Of(user).backend.AngleOf(body); }
            catch (Exception exception) { Of(user).Keep(exception); }
            return 0;
        }

        [MonoPInvokeCallback(typeof(BoxReader))]
        private static void OnBoxOf(IntPtr user, ulong body, PixelPoint* low, PixelPoint* high)
        {
            try
            {
                var box = Of(user).backend.BoxOf(body);
                *low = ToPlain(box.Low);
                *high = ToPlain(box.High);
            }
            catch (Exception exception) { Of(user).Keep(exception); }
        }

        [MonoPInvokeCallback(typeof(PartReader))]
        private static void OnPartsOf(IntPtr user, ulong body, NativePartList* list)
        {
            try { *list = Of(user).PartsOf(body); }
            catch (Exception exception) { Of(user).Keep(exception); }
            if (Of(user).StopsCall()) *list = new NativePartList { Count = 1 };
        }

        [MonoPInvokeCallback(typeof(GenerationReader))]
        private static ulong OnGenerationOf(IntPtr user, ulong body)
        {
            try { return Of(user).backend.GenerationOf(body); }
            catch (Exception exception) { Of(user).Keep(exception); }
            return 0;
        }

        [MonoPInvokeCallback(typeof(Mover))]
        private static void OnSetPlace(IntPtr user, ulong body, PixelPoint* point, double turn)
        {
            try { Of(user).backend.SetPlace(body, ToPhysics(*point), turn); }
            catch (Exception exception) { Of(user).Keep(exception); }
        }

        [MonoPInvokeCallback(typeof(Mover))]
        private static void OnSetMotion(IntPtr user, ulong body, PixelPoint* point, double turn)
        {
            try { Of(user).backend.SetMotion(body, ToPhysics(*point), turn); }
            catch (Exception exception) { Of(user).Keep(exception); }
        }

        [MonoPInvokeCallback(typeof(MassSetter))]
        private static void OnSetMass(IntPtr user, ulong body, NativeMass* mass)
        {
            try { Of(user).backend.SetMass(body, mass->Mass, (mass->Centre.X, mass->Centre.Y), mass->Inertia); }
            catch (Exception exception) { Of(user).Keep(exception); }
        }

        [MonoPInvokeCallback(typeof(BodyAction))]
        private static void OnWake(IntPtr user, ulong body)
        {
            try { Of(user).backend.SetAwake(body, true); }
            catch (Exception exception) { Of(user).Keep(exception); }
        }

        [MonoPInvokeCallback(typeof(BodyAction))]
        private static void OnSleep(IntPtr user, ulong body)
        {
            try { Of(user).backend.SetAwake(body, false); }
            catch (Exception exception) { Of(user).Keep(exception); }
        }

        [MonoPInvokeCallback(typeof(Enabler))]
        private static void OnSetEnabled(IntPtr user, ulong body, int isEnabled)
        {
            try { Of(user).backend.SetEnabled(body, isEnabled != 0); }
            catch (Exception exception) { Of(user).Keep(exception); }
        }

        [MonoPInvokeCallback(typeof(BoxQuery))]
        private static void OnBodiesIn(IntPtr user, PixelPoint* low, PixelPoint* high, NativeBodyList* list)
        {
            try
            {
                Of(user).backend.GetBodiesIn(ToPhysics(*low), ToPhysics(*high), Of(user).NoBodies());
                *list = Of(user).ListedBodies();
            }
            catch (Exception exception) { Of(user).Keep(exception); }
            if (Of(user).StopsCall()) *list = new NativeBodyList { Count = 1 };
        }

        [MonoPInvokeCallback(typeof(WorldQuery))]
        private static void OnMovingBodies(IntPtr user, NativeBodyList* list)
        {
            try
            {
                Of(user).backend.GetMovingBodies(Of(user).NoBodies());
                *list = Of(user).ListedBodies();
            }
            catch (Exception exception) { Of(user).Keep(exception); }
            if (Of(user).StopsCall()) *list = new NativeBodyList { Count = 1 };
        }

        [MonoPInvokeCallback(typeof(BodyQuery))]
        private static void OnBodiesRelyingOn(IntPtr user, ulong body, NativeBodyList* list)
        {
            try
            {
                Of(user).backend.GetBodiesRelyingOn(body, Of(user).NoBodies());
                *list = Of(user).ListedBodies();
            }
            catch (Exception exception) { Of(user).Keep(exception); }
            if (Of(user).StopsCall()) *list = new NativeBodyList { Count = 1 };
        }

        /// <summary>Shapes have no user data here.</summary>
        [MonoPInvokeCallback(typeof(Labeller))]
        private static void OnSetUserData(IntPtr user, ulong body, ulong edge, IntPtr label) { }

        [MonoPInvokeCallback(typeof(Shifter))]
        private static void OnShiftOrigin(IntPtr user, PixelPoint* origin, NativeBodyList* known)
        {
            try { Of(user).backend.ShiftOrigin(ToPhysics(*origin)); }
            catch (Exception exception) { Of(user).Keep(exception); }
        }
    }
}
